from tests.controllers.finance.conftest import add, club

__all__ = ["add", "club"]
