"""Imported once by the fork server, so that each `serve` process starts with everything loaded."""

import os
import sys
from importlib import import_module

from bot.cli import main
from bot.startup import warm_caches
from content.lesson_files.loader import load_course

import_module("bot.telegram.service")
warm_caches(load_course())


def run_command(arguments, environment, log_path):
    """Run the command line with `environment` as its only settings, and output to `log_path`."""
    log_descriptor = os.open(log_path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log_descriptor, stream.fileno())
    for name in [name for name in os.environ if name.startswith(("BAYES_TUTOR_", "TELEGRAM_"))]:
        del os.environ[name]
    os.environ.update(environment)
    main(arguments)
