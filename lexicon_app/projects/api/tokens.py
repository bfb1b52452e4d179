from typing import Any

from django.contrib.auth import authenticate
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from lexicon_app.models import ApiToken
from lexicon_app.projects.accounts import create_token
from lexicon_app.projects.credentials import guess_password
from lexicon_app.web.api import checked


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created"]


class NewTokenSerializer(serializers.Serializer):
    username = serializers.CharField(write_only=True, max_length=150)
    password = serializers.CharField(write_only=True, trim_whitespace=False, max_length=1000)
    name = serializers.CharField(default="API", max_length=80)
    id = serializers.IntegerField(read_only=True)
    token = serializers.CharField(read_only=True)


class Tokens(mixins.ListModelMixin, mixins.DestroyModelMixin, GenericViewSet):
    """Your API tokens. Send one as `Authorization: Token …`."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    lookup_value_converter = "int"

    def get_queryset(self) -> Any:
        return ApiToken.objects.filter(user=self.request.user.pk).order_by("id")

    def get_permissions(self) -> Any:
        return [] if self.action == "create" else super().get_permissions()

    @extend_schema(request=NewTokenSerializer, responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Trade a name and password for a token, which is shown only now."""
        data = checked(NewTokenSerializer, request.data)
        with guess_password(request._request, data["username"]):
            if not (user := authenticate(username=data["username"], password=data["password"])):
                raise AuthenticationFailed("That name and password do not match an account.")
        token, secret = create_token(user, data["name"])
        return Response({"id": token.pk, "name": token.name, "token": secret}, status=201)
