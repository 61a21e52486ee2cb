"""A local OpenID Connect provider. It signs in whoever is clicked, and checks the client's side."""

import base64
import hashlib
import secrets
import time
from typing import ClassVar
from urllib.parse import parse_qsl, urlencode

from joserfc import jwt
from joserfc.jwk import RSAKey
from sending.faulty import SECRET, Faulty

CHECKER = {"email": "checker@example.org", "email_verified": True}
PEOPLE = {
    "maker": {"email": "Maker@example.org", "email_verified": True},
    "checker": CHECKER,
    "stranger": {"email": "stranger@example.org", "email_verified": True},
    "unverified": {"email": "checker@example.org"},
    # These have the checker's claims in a token that must not be believed.
    "forged": CHECKER,
    "replayed": CHECKER | {"nonce": "another sign-in"},
    "misdirected": CHECKER | {"aud": "another client"},
    "expired": CHECKER | {"exp": 1},
}


class Provider(Faulty):
    routes: ClassVar = {
        ("GET", "/.well-known/openid-configuration"): "describe",
        ("GET", "/keys"): "keys",
        ("GET", "/authorize"): "authorize",
        ("POST", "/token"): "token",
    }

    def __init__(self):
        super().__init__()
        self._key, self._other = (RSAKey.generate_key(2048, {"kid": "1"}) for _ in range(2))
        self._codes = {}

    def receive(self, call):
        return self.route(call)

    def describe(self, _):
        paths = {"authorization_endpoint": "/authorize", "token_endpoint": "/token"}
        return 200, {
            k: self.url + v for k, v in (paths | {"jwks_uri": "/keys", "issuer": ""}).items()
        }

    def keys(self, _):
        return 200, {"keys": [self._key.as_dict(private=False)]}

    def authorize(self, call):
        links = []
        for name in PEOPLE:
            self._codes[code := secrets.token_hex()] = name, call.query
            answer = urlencode({"code": code, "state": call.query["state"]})
            links.append(f'<p><a href="{call.query["redirect_uri"]}?{answer}">{name}</a>')
        page = f'<link rel="icon" href="data:,">{"".join(links)}'
        return 200, page.encode(), {"Content-Type": "text/html"}

    def token(self, call):
        form = dict(parse_qsl(call.data.decode()))
        name, asked = self._codes.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        assert proof.decode().rstrip("=") == asked["code_challenge"]
        assert base64.b64decode(call.headers["Authorization"][6:]).decode() == f"workbench:{SECRET}"
        now, key = int(time.time()), self._other if name == "forged" else self._key
        claims = {"iss": self.url, "sub": name, "aud": "workbench", "iat": now, "exp": now + 60}
        claims |= {"nonce": asked["nonce"], **PEOPLE[name]}
        signed = jwt.encode({"alg": "RS256", "kid": "1"}, claims, key)
        return 200, {"access_token": "unused", "token_type": "Bearer", "id_token": signed}
