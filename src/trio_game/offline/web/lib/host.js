export { openSocket, request } from "../device/host.js";
