"""Every failure as the protocol's error body, with its status."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from trio_game.rules import TrioError
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused

HANDLED = (
    TrioError,
    RequestValidationError,
    StoreError,
    ClientDisconnect,
    HTTPException,
    Exception,
)
_STATUS = {
    "no_player": 401,
    "bad_origin": 403,
    "removed": 403,
    "barred": 403,
    "not_operator": 403,
    "round_under_way": 403,
    "table_locked": 403,
    "too_slow": 408,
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
    # The rest of a stalled body may never come, so nothing can follow it.
    headers = {"connection": "close"} if code == "too_slow" else None
    return JSONResponse({"error": {"code": code, "params": error.params}}, status, headers)


async def handle(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException() if not request.url.path.startswith("/api/"):
            return PlainTextResponse(error.detail, error.status_code)
        case HTTPException():
            error = Refused("no_such_route")
        case RequestValidationError():
            fault = error.errors()[0]
            error = Refused("bad_message", detail=f"{fault['loc'][-1]}: {fault['msg']}")
        case StoreError() | ClientDisconnect():
            error = Refused("not_saved")
    return error_response(error if isinstance(error, TrioError) else Refused("server_error"))
