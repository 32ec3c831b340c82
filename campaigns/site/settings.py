"""Django's settings. A host changes them through the environment: see docs/hosting.md."""

import os
from pathlib import Path

import django_stubs_ext
import fontpkg
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from campaigns.players.addresses import own_hosts, split_host
from campaigns.server import environment
from campaigns.server.data_folder import open_data_folder, secret_key
from campaigns.server.database import postgresql, shared_secret_key, sqlite
from campaigns.server.mail_server import read_mail_server, read_sender

# Lets Django's classes take type arguments at run time.
django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_FOLDER = open_data_folder()

DEBUG = False
ROOT_URLCONF = "campaigns.site.urls"
WSGI_APPLICATION = "campaigns.server.wsgi.application"

INSTALLED_APPS = [
    "campaigns.site",
    "campaigns.server",
    "campaigns.deletion",
    "campaigns.api",
    "campaigns.pages",
    "campaigns.membership",
    "campaigns.game_editor",
    "campaigns.transfer",
    "campaigns.creation",
    "campaigns.wiki",
    "campaigns.party",
    "campaigns.play",
    "campaigns.advancement",
    "campaigns.goals",
    "campaigns.approvals",
    "campaigns.schedule",
    "campaigns.characters",
    "campaigns.library",
    "campaigns.notices",
    "campaigns.campaign",
    "campaigns.players",
    "campaigns.common",
    "allauth",
    "allauth.account",
    "django_htmx",
    "heroicons",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "campaigns.server.sqlite_cursors.close_failed_cursors",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaigns.server.static_files.BundleMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.api.errors.JsonErrorMiddleware",
    "campaigns.common.htmx.HtmxRedirectMiddleware",
    "campaigns.common.request_checks.RequestChecksMiddleware",
    "campaigns.common.repeated_posts.RepeatedPostMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.players.middleware.LoginRequiredMiddleware",
    "campaigns.players.time_zones.DeviceTimeZoneMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.common.try_again_page.RateLimitMiddleware",
]

# Database

DATABASE_URL = environment.read_text("DATABASE_URL")
DATABASES = {
    "default": (postgresql(DATABASE_URL) if DATABASE_URL else sqlite(DATA_FOLDER))
    | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
# The shared key is in the database, which can't be read while the settings load.
SECRET_KEY = os.environ.get("LEVELBOOK_SECRET_KEY") or (
    lazy(shared_secret_key, str)() if DATABASE_URL else secret_key(DATA_FOLDER)
)
CACHES = {
    # allauth counts attempts here. All nodes share it, and it is large so that a flood can't evict counts.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "levelbook_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # Uses of a rate limit that the database couldn't take.
    "unsaved_counts": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "unsaved_counts",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # In these two a key is made from all that its value depends on, so nothing expires or is invalidated.
    "template_fragments": {
        "BACKEND": "campaigns.common.cache.SizeLimitedCache",
        "LOCATION": "template_fragments",
        "OPTIONS": {"MAX_ENTRIES": 3000, "MAX_VALUE_BYTES": 32_000},
    },
    # Goals' routes, and the few fragments that are too large for the cache above.
    "large_values": {
        "BACKEND": "campaigns.common.cache.SizeLimitedCache",
        "LOCATION": "large_values",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 200, "MAX_VALUE_BYTES": 250_000},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Addresses

PUBLIC_URL = environment.read_public_url()
ALLOWED_HOSTS = [*own_hosts(), *environment.read_allowed_hosts()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_host(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
PROXIES = environment.read_proxies()
if PUBLIC_URL.startswith("https://"):
    MIDDLEWARE.insert(0, "campaigns.server.proxy.ProxyMiddleware")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Under a year, so that browsers' preload lists, which are slow to leave, won't take the site.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP on a home network, browsers refuse this header and log an error.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.pages.context_processors.counts",
                "campaigns.pages.context_processors.site",
                "campaigns.demo.roles.context_processor",
            ],
            "builtins": [
                "campaigns.common.templatetags.widgets",
                "campaigns.common.templatetags.look",
                "campaigns.common.templatetags.markup",
                "campaigns.advancement.templatetags.wizard",
                "campaigns.play.templatetags.dice",
                "campaigns.play.templatetags.marks",
                "campaigns.common.templatetags.prose",
                "campaigns.campaign.templatetags.campaign",
                "campaigns.campaign.templatetags.campaign_texts",
                "django.templatetags.cache",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.common.forms.Renderer"
USE_I18N = False
TIME_ZONE = "UTC"
# For the longest close-out. campaigns.common.request_checks holds other views to fewer.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 30_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1
# campaigns.common.request_checks limits the size, view by view.
DATA_UPLOAD_MAX_MEMORY_SIZE = None
# Above any view's limit. A file is read whole anyway, so Django needn't copy it to a disk that may be full.
FILE_UPLOAD_MAX_MEMORY_SIZE = 16_000_000

# Static files are served from where they are installed, so a start has nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS / "static",
    *((f"games/{folder.parent.name}", folder) for folder in sorted(ASSETS.glob("templates/games/*/static"))),
    ("fonts", fontpkg.path("DM Serif Display").parent),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaigns.server.static_files.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "font-src": [SELF],
        "manifest-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "campaigns.api.tokens.TokenRevokingValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# Longer than the gap between two game nights.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
OPEN_SIGNUP = environment.read_yes_or_no("LEVELBOOK_OPEN_SIGNUP")

ACCOUNT_ADAPTER = "campaigns.players.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {"reset_password": "campaigns.notices.forms.PasswordResetForm"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
# These are generous because a whole group often shares one IP address.
ACCOUNT_RATE_LIMITS = {
    "login": "60/m/ip",
    "login_failed": "30/m/ip,10/5m/key",
    # This counts refused forms too. `rate_limits.SIGN_UPS` counts the accounts that are made.
    "signup": "300/m/ip",
    "reset_password": "20/m/ip,5/m/key",
    "reset_password_from_key": "20/m/ip",
    "change_password": "10/m/user",
}

# Mail and webhooks

MAIL_URL = environment.read_text("LEVELBOOK_EMAIL_URL")
HAS_MAIL_SERVER = bool(MAIL_URL)
mail_server = read_mail_server(MAIL_URL or "dummymail://")
globals().update(mail_server)
DEFAULT_FROM_EMAIL = read_sender(mail_server["EMAIL_HOST"])
EMAIL_TIMEOUT = 10
WEBHOOK_HOSTS = environment.read_webhook_hosts()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"no_secrets": {"class": "campaigns.server.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "no_secrets"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "campaigns": {"handlers": ["stderr"], "level": "WARNING"},
        # The 400 page says what to do, and a scanner could fill the log with these.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
