from typing import Any

from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from lexicon_app.models import ApiToken
from lexicon_app.projects.credentials import digest


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Any, ApiToken]:
        token = (
            ApiToken.objects.select_related("user").filter(digest=digest(key), user__is_active=True).first()
        )
        if not token:
            raise AuthenticationFailed("This token is wrong or was revoked.")
        return token.user, token
