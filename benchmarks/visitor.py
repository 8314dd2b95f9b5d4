"""A visitor without a browser: it sends what the browser sends, over a real websocket."""

import asyncio
import time
import urllib.request
from contextlib import asynccontextmanager
from uuid import uuid4

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE = 180
ENDS = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


class Visitor:
    """Anything but a proper answer raises: an exception or an alert on the page, or silence."""

    def __init__(self, address, socket):
        self.address, self.socket = address, socket
        self.session = self.page = ""
        self.elements, self.view = [], {}

    async def rerun(self, *widgets, **state):
        """Return the seconds from asking for a run to the last message of its answer."""
        if "fragment_id" not in state:
            self.elements = []
        state = {"page_script_hash": self.page, "widget_states": {"widgets": widgets}} | state
        start = time.perf_counter()
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())
        async with asyncio.timeout(PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv())
                self._note(message)
                if message.HasField("script_finished") and message.script_finished in ENDS:
                    return time.perf_counter() - start

    def _note(self, message):
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
        elif message.HasField("navigation"):
            self.page = message.navigation.page_script_hash
        elif kind := message.delta.new_element.WhichOneof("type"):
            element = getattr(message.delta.new_element, kind)
            if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                raise RuntimeError(f"The page shows an error: {element}")
            self.elements.insert(0, (kind, element, message.delta.fragment_id))
            if kind == "bidi_component" and element.id.endswith("-player"):
                content = orjson.loads(orjson.loads(element.json)["content"])
                have = [content[part]["stamp"] for part in ("data", "bowl")]
                ran = "frames" in content and not content["refused"]
                self.view = {"have": have, "ran": ran, "query": content["query"]}

    def find(self, kind, named):
        """Return the newest element of a kind whose key or label is `named`, and its fragment."""
        for found, element, fragment in self.elements:
            if found == kind and (element.id.endswith(named) or label_of(element) == named):
                return element, fragment
        raise LookupError(f"The page has no {kind} named {named}.")

    async def open(self, page):
        return await self.rerun(page_script_hash="", page_name=page)

    async def type_number(self, label, value):
        box, _ = self.find("number_input", label)
        return await self.rerun(WidgetState(id=box.id, double_value=value))

    async def move(self, **controls):
        """Set controls of the live view, and check that the answer is a finished run."""
        (player, fragment), before = self.find("bidi_component", "-player"), self.view
        message = {"id": uuid4().hex, "have": before["have"], "set": controls}
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{player.id}__events",
            json_trigger_value=orjson.dumps([{"event": "message", "value": message}]),
        )
        self.elements = [entry for entry in self.elements if entry[1] is not player]
        seconds = await self.rerun(trigger, fragment_id=fragment)
        if not self.view["ran"] or self.view["query"] == before["query"]:
            raise RuntimeError(f"The live view did not take {controls}.")
        return seconds

    async def upload(self, contents):
        """Upload a table through the toolbar, and check that it was opened."""
        uploader, _ = self.find("file_uploader", "Upload")
        name = f"{uuid4().hex}.csv"
        await asyncio.to_thread(self._put, name, contents)
        files = {"uploaded_file_info": [{"file_id": name, "name": name, "size": len(contents)}]}
        seconds = await self.rerun(WidgetState(id=uploader.id, file_uploader_state_value=files))
        if name not in self.find("selectbox", "Dataset")[0].options:
            raise RuntimeError("The upload was not opened.")
        return seconds

    def _put(self, name, contents):
        cookies = urllib.request.HTTPCookieProcessor()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
        direct.open(f"{self.address}/_stcore/health").close()
        [token] = cookies.cookiejar
        head = f'--{name}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        parts = [head.encode(), contents, f"\r\n--{name}--\r\n".encode()]
        headers = {
            "Content-Type": f"multipart/form-data; boundary={name}",
            "Content-Length": sum(map(len, parts)),
            "X-Xsrftoken": token.value,
        }
        url = f"{self.address}/_stcore/upload_file/{self.session}/{name}"
        direct.open(urllib.request.Request(url, parts, headers, method="PUT")).close()


def label_of(element):
    return getattr(element, "label", None)


@asynccontextmanager
async def visiting(address):
    """Yield a new visitor who has the home page open."""
    url = f"{address.replace('http', 'ws', 1)}/_stcore/stream"
    options = {"max_size": None, "ping_interval": None, "open_timeout": PATIENCE, "proxy": None}
    async with connect(url, subprotocols=["streamlit"], **options) as socket:
        visitor = Visitor(address, socket)
        await visitor.open("")
        yield visitor
