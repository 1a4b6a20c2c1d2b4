import shutil

import pytest


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")
