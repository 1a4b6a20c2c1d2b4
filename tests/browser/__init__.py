"""A package, so that Chromium can stay open from the first of these tests to the last."""
