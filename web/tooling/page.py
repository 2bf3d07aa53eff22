"""The one HTML page, with its script and style inline and a policy that allows only those."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from string import Template

from web.tooling.assets import Asset
from web.tooling.environment import ROOT, TOOLING, program

WEB = ROOT / "web"


@dataclass(frozen=True)
class Bundle:
    script: str
    style: str
    inputs: list[str]


def bundle(entry: str) -> Bundle:
    command = [program("node"), str(TOOLING / "bundle.mjs"), entry]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return Bundle(**json.loads(done.stdout))


def page(code: Bundle, assets: Sequence[Asset], licences: str, *, hosted: bool) -> bytes:
    """The hosted page links to its assets; the single file holds them."""
    template = Template((WEB / "index.html").read_text(encoding="utf-8"))
    return template.substitute(
        policy=_policy(code, hosted),
        icon=base64.b64encode((WEB / "public" / "icon.svg").read_bytes()).decode(),
        manifest='<link rel="manifest" href="manifest.json">' if hosted else "",
        licences="" if hosted else f'<template id="licences">{html.escape(licences)}</template>',
        style=f"<style>{code.style}</style>",
        script=f'<script type="module">{code.script}</script>',
        assets="\n".join(_asset_element(asset, hosted) for asset in assets),
    ).encode()


def _asset_element(asset: Asset, hosted: bool) -> str:
    facts = {"asset": asset.name, "size": len(asset.gzipped), "module": asset.module}
    facts["url"] = asset.url if hosted else ""
    attributes = " ".join(f'data-{key}="{value}"' for key, value in facts.items() if value)
    content = "" if hosted else base64.b64encode(asset.gzipped).decode()
    return f'<script type="application/octet-stream" {attributes}>{content}</script>'


def _policy(code: Bundle, hosted: bool) -> str:
    """The worker is made from a data: URL, so it inherits this policy."""
    own_site = "'self'" if hosted else ""
    sources = {
        "default-src": "",
        "script-src": f"'{integrity(code.script.encode())}' blob: 'wasm-unsafe-eval'",
        "style-src": f"'{integrity(code.style.encode())}'",
        "worker-src": f"data: {own_site}",
        "img-src": f"data: blob: {own_site}",
        "connect-src": own_site,
        "manifest-src": own_site,
        "base-uri": "",
        "form-action": "",
    }
    nothing = "'none'"
    return "; ".join(f"{kind} {allowed.strip() or nothing}" for kind, allowed in sources.items())


def integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
