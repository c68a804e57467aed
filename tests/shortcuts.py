"""Spares the tests' many trainings the work that an earlier one has done in the same way."""

from functools import partial

_LONG_RUN_EPOCHS = 10


def shorten_training(patch):
    """`patch` is a `pytest.MonkeyPatch`."""
    from mao_yolo.engine import results
    from mao_yolo.engine.hooks.save import SaveHook

    patch.setattr(results, "plot_history", partial(_draw_once, results.plot_history, _kind_of_history, {}))
    patch.setattr(results, "plot_pr_curves", partial(_draw_once, results.plot_pr_curves, _kind_of_scores, {}))
    save = SaveHook.before_train_epoch

    def save_around_validations(hook, runner):
        """A long run is there for its weights. Short ones still save after every epoch."""
        is_long = runner.max_epochs > _LONG_RUN_EPOCHS
        if not is_long or runner.epoch % runner.train_loop.val_interval == 0:
            save(hook, runner)

    patch.setattr(SaveHook, "before_train_epoch", save_around_validations)


def _draw_once(plot, kind_of, pictures, content, path):
    """A run's plots take longer than a test's training. Each kind of content is drawn once in a process."""
    if (kind := kind_of(content)) not in pictures:
        plot(content, path)
        pictures[kind] = path.read_bytes()
    path.write_bytes(pictures[kind])


def _kind_of_history(runs):
    (epochs,) = runs.values()
    return min(len(epochs), 2), frozenset((key, type(value)) for row in epochs for key, value in row.items())


def _kind_of_scores(scores):
    return scores.protocol, tuple((each.name, each.ap is None, bool(each.ap)) for each in scores.classes)
