"""From an HTTP request to a method and back, with the log and any injected trouble between."""

from collections import Counter

import msgspec
from aiohttp import web

from bot.demo.api.methods import Methods
from bot.demo.api.params import read_call
from bot.demo.calls import Call
from bot.demo.errors import ApiError
from bot.demo.faults import Fault
from bot.demo.model.state import TelegramState


class ApiHandler:
    def __init__(self, state: TelegramState, methods: Methods, token: str, log: bool) -> None:
        self._state = state
        self._methods = methods
        self.token = token
        self.log = log
        self.calls: list[Call] = []
        self.counts: Counter[str] = Counter()
        self.faults: list[Fault] = []
        self.in_flight = 0  # not counting long polls
        self.activity = 0  # rises as each of those calls begins

    async def handle(self, request: web.BaseRequest) -> web.Response:
        prefix, _, spelling = request.path.rpartition("/")
        method = self._methods.name(spelling)
        call = Call(self._state.now(), method or spelling)
        if self.log:
            self.calls.append(call)
        self.counts[call.method] += 1
        busy = method != "getUpdates"
        self.in_flight += busy
        self.activity += busy
        try:
            self._authorize(prefix, method)
            return await self._serve(request, call)
        except ApiError as error:
            call.status, call.description = error.status, error.description
            response = _respond(error.wire(), error.status)
            if "retry_after" in error.parameters:
                response.headers["Retry-After"] = str(error.parameters["retry_after"])
            return response
        finally:
            self.in_flight -= busy
            self._state.notifier.notify()

    def _authorize(self, prefix: str, method: str | None) -> None:
        bot_id, colon, secret = prefix.removeprefix("/bot").partition(":")
        if not (prefix.startswith("/bot") and bot_id.isdecimal() and colon and secret):
            raise ApiError(404, "Not Found")
        if prefix != f"/bot{self.token}":
            raise ApiError(401, "Unauthorized")
        if method is None:
            raise ApiError(404, "Not Found")

    async def _serve(self, request: web.BaseRequest, call: Call) -> web.Response:
        params, uploads = await read_call(request, call)
        fault = self._fault_for(call)
        if fault and fault.page:
            call.status = fault.page
            return web.Response(
                text="<h1>Blocked</h1>", status=fault.page, content_type="text/html"
            )
        if fault and not fault.after and await self._apply_fault(fault, request):
            return web.Response()
        try:
            result = await self._methods.run(call, params, uploads)
        except ApiError as error:
            call.status, call.description = error.status, error.description
            if fault and fault.after:
                await self._apply_fault(fault, request)
            raise
        call.status = 200
        if fault and fault.after:
            await self._apply_fault(fault, request)
        return _respond({"ok": True, "result": result})

    def _fault_for(self, call: Call) -> Fault | None:
        fault = next((fault for fault in self.faults if fault.claims(call)), None)
        if fault is None and (chaos := self._state.updates.chaos):
            fault = chaos.fault()
        call.injected = fault is not None
        return fault

    async def _apply_fault(self, fault: Fault, request: web.BaseRequest) -> bool:
        """Return whether the connection was cut."""
        if fault.error:
            # A new exception each time, or one traceback would grow with every hit.
            raise ApiError(fault.error.status, fault.error.description, **fault.error.parameters)
        await fault.hold()
        if fault.cut and request.transport:
            request.transport.abort()
        return fault.cut


def _respond(body: object, status: int = 200) -> web.Response:
    encoded = msgspec.json.encode(body)
    return web.Response(body=encoded, status=status, content_type="application/json")
