"""Run an HTTP service for a config or a saved pipeline."""

import math
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from ..errors import SummarizerError, missing_extra
from .options import add_keyphrases_option, add_summary_options, positive, setup_of

BYTES_A_CHAR = 12  # JSON may spell one as "\ud83d\ude00"
BODY_MARGIN = 1 << 16
GRACE_SECONDS = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument(
        "--workers", type=positive, default=1, metavar="N", help="processes that summarize"
    )
    parser.add_argument(
        "--max-body",
        type=positive,
        metavar="BYTES",
        help="answer 413 to a longer request (default: enough for any text of --max-chars)",
    )
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=300,
        metavar="SECONDS",
        help="end a request's work after so long, and answer 504 (default: 300; 0 for no limit)",
    )
    add_keyphrases_option(parser)
    add_summary_options(parser)


def run(args: Namespace) -> int:
    from ..runtime.workers import use_one_thread

    try:
        import uvicorn

        from ..runtime.service.app import make_app
        from ..runtime.service.pool import Pool
    except ImportError as error:
        raise missing_extra("serve", "serve", error) from None

    use_one_thread()
    pool = Pool(setup_of(args), args.workers, args.timeout)
    with _listen(args.host, args.port) as listener, pool:
        app = make_app(
            pool, args.max_chars, args.max_body or BYTES_A_CHAR * args.max_chars + BODY_MARGIN
        )
        host = f"[{args.host}]" if ":" in args.host else args.host
        print(f"Serving on http://{host}:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=GRACE_SECONDS)
        uvicorn.Server(config).run([listener])
    return 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"must be a number of seconds, or 0 for no limit, not {text!r}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except (OSError, OverflowError) as error:
        raise SummarizerError(
            f"Cannot listen on {host}, port {port}: {error}. Give another --host or --port."
        ) from None
    # asyncio sets this only on its own sockets; without it every answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
