"""Random weights that depend on the seed and the parameter's name, and not on the model's other layers.

Layers draw from one global stream, so one more layer would change all that are built after it. Here the
stream is seeded anew for each draw. Every layer keeps its own rule of initialisation, a user's too.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, UntypedStorage, nn
from torch.utils._python_dispatch import TorchDispatchMode


def _is_draw(operation: Any) -> bool:
    return torch.Tag.nondeterministic_seeded in operation.tags


def _storages(*values: Any) -> Iterator[UntypedStorage]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from _storages(*value)
        elif isinstance(value, Tensor) and value.layout == torch.strided:
            yield value.untyped_storage()


class _TracedDraws(TorchDispatchMode):
    """Numbers the draws, and follows each into the tensors that are computed from it."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self.draws_in: dict[UntypedStorage, set[int]] = {}

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        draws = set().union(*(self.draws_in.get(storage, ()) for storage in _storages(args)))
        if _is_draw(func):
            draws.add(self.count)
            self.count += 1
        if draws:
            self.draws_in |= dict.fromkeys(_storages(result), draws)
        return result


class _SeededDraws(TorchDispatchMode):
    """Seeds each draw by the name of its owner, which `owners` gives by the draw's number."""

    def __init__(self, seed: str, owners: Mapping[int, str]) -> None:
        super().__init__()
        self.seed, self.owners = seed, owners
        self.counts: Counter[str] = Counter()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if _is_draw(func):
            name = self.owners.get(self.counts.total(), "")
            self.counts[name] += 1
            seed = zlib.crc32(f"{self.seed} {name} {self.counts[name]}".encode())
            torch.default_generator.manual_seed(seed)
            if torch.cuda.is_initialized():
                torch.cuda.manual_seed(seed)
        return func(*args, **(kwargs or {}))


def _owners(rehearse: Callable[[], nn.Module]) -> dict[int, str]:
    with _TracedDraws() as traced:
        model = rehearse()
    return {
        draw: name
        for name, tensor in (*model.named_parameters(), *model.named_buffers())
        for draw in traced.draws_in.get(tensor.untyped_storage(), ())
    }


@contextmanager
def seeded_by_name(rehearse: Callable[[], nn.Module], seed: str) -> Iterator[None]:
    """Seed each draw in the block by the parameter that it ends in, and keep torch's streams as they were.

    A draw does not say what it is for. So `rehearse` first does what the block will, and returns its model.
    """
    gpus = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
    with torch.random.fork_rng(gpus), _SeededDraws(seed, _owners(rehearse)):
        yield
