import pytest
from django.apps import apps
from factory.django import DjangoModelFactory

from tests import factories

FACTORIES = [
    each
    for each in vars(factories).values()
    if isinstance(each, type) and issubclass(each, DjangoModelFactory) and not each._meta.abstract
]


def test_every_model_has_a_factory():
    ours = {model for model in apps.get_models() if not model.__module__.startswith("django.")}
    assert {factory._meta.get_model_class() for factory in FACTORIES} == ours


@pytest.mark.parametrize("factory", FACTORIES, ids=lambda factory: factory.__name__)
def test_a_factory_saves_a_row_that_has_a_name(db, factory):
    row = factory()
    assert str(type(row).objects.get(pk=row.pk))
