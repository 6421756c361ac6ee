from ..play.generated_strategies import cache_strategies  # noqa: F401
