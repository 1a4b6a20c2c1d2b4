"""For slow cases that are much alike: `make test` runs a sample, and `make test-operations` the rest."""

import pytest


def sampled(*cases, quick=1):
    """The cases for `parametrize`, of which `make test` runs the first `quick`."""
    return [*cases[:quick], *(pytest.param(case, marks=pytest.mark.operations) for case in cases[quick:])]
