"""Run an HTTP service for a config or a saved pipeline."""

import socket
import sys
from argparse import ArgumentParser, Namespace

from ..errors import SummarizerError
from .options import add_summary_options, positive

BODY_MARGIN = 1 << 16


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
        help="answer 413 to a longer request (default: --max-chars, and 64 KiB)",
    )
    add_summary_options(parser)


def run(args: Namespace) -> int:
    from ..runtime.processes import use_one_thread, with_config_text

    try:
        import uvicorn

        from ..runtime.service.app import make_app
        from ..runtime.service.workers import Workers
    except ImportError as error:
        raise SummarizerError(
            f"serve needs the 'serve' extra ({error}). Try: pip install 'spacy-summ[serve]'"
        ) from None

    use_one_thread()
    with _listen(args.host, args.port) as listener, Workers(with_config_text(args)) as workers:
        app = make_app(workers, args.max_body or args.max_chars + BODY_MARGIN)
        host = f"[{args.host}]" if ":" in args.host else args.host
        print(f"Serving on http://{host}:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise SummarizerError(
            f"Cannot listen on {host}, port {port}: {error}. Give another --host or --port."
        ) from None
    # asyncio sets this only on its own sockets; without it every answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
