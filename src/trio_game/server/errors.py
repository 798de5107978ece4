"""Every failure as the protocol's error body, with its status."""

from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from trio_game.rules import TrioError
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused

HANDLED = (TrioError, RequestValidationError, StoreError, ClientDisconnect)
_STATUS = {
    "no_player": 401,
    "bad_origin": 403,
    "removed": 403,
    "table_locked": 403,
    "too_large": 413,
    "bad_host": 421,
    "too_fast": 429,
    "table_damaged": 500,
    "server_error": 500,
    "not_saved": 503,
    "standby": 503,
    "busy": 503,
}


def error_response(error: TrioError) -> JSONResponse:
    code = error.code
    usual = 404 if code.startswith("no_such_") else 400
    status = 429 if code.startswith("too_many_") else _STATUS.get(code, usual)
    return JSONResponse({"error": {"code": code, "params": error.params}}, status)


async def handle(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        error = Refused("bad_message", detail=f"{fault['loc'][-1]}: {fault['msg']}")
    return error_response(error if isinstance(error, TrioError) else Refused("not_saved"))
