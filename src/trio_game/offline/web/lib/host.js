export { openSocket, request, whenStarted } from "../device/host.js";
