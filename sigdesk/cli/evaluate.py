"""`sigdesk evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from sigdesk.cli.options import JsonOption, ModelsOption, ProfileOption, complain, progress_bar


def command(
    corpus: Annotated[Path, typer.Argument(help="A corpus folder.")],
    refs: Annotated[int, typer.Option(min=1, max=50, help="References per writer.")] = 5,
    profile: ProfileOption = "default",
    draw: Annotated[
        int | None, typer.Option(min=0, help="Draw the references at random, with this seed.")
    ] = None,
    unseen: Annotated[
        bool, typer.Option("--unseen", help="Only writers that the models were not fitted on.")
    ] = False,
    models: ModelsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure equal error rates on a corpus, per expert and fused."""
    from sigdesk.engine import profiles
    from sigdesk.engine.references import comparison_of
    from sigdesk.evaluation import provenance, results
    from sigdesk.evaluation.corpus import open_corpus
    from sigdesk.evaluation.trials import Protocol, run_trials
    from sigdesk.formats import read
    from sigdesk.models import SHIPPED, Models
    from sigdesk.signature import InputError

    chosen, trained = profiles.profile(profile), Models(models) if models else SHIPPED
    writers = open_corpus(corpus)
    new = provenance.unseen(writers, trained)
    if unseen and not new:
        raise InputError(corpus, "the models were fitted on all of its writers")
    experts = chosen.experts(comparison_of(read(writers[0].genuine[0])))
    protocol = Protocol(refs, draw)
    with progress_bar() as progress:
        run = run_trials(
            new if unseen else writers,
            [protocol],
            experts,
            profile=chosen,
            models=trained,
            progress=progress,
        )
    if not run.trials[protocol]:
        raise InputError(corpus, f"nothing could be scored ({run.skipped[0]})")
    for problem in run.skipped:
        complain(f"skipped {problem}")
    figures = results.summary(results.fused(run.trials[protocol], profile, trained), experts)
    figures["fitted_writers"] = 0 if unseen else len(writers) - len(new)
    typer.echo(json.dumps(figures) if as_json else _table(figures))


def _table(figures: dict[str, Any]) -> str:
    def pair(rates: dict[str, float | None]) -> str:
        return " / ".join("  –  " if rate is None else f"{rate:5.2f}" for rate in rates.values())

    rows = [*figures["experts"].items(), ("fused", figures)]
    lines = [f"EER %, global / per writer, on {figures['writers']} writers"]
    lines += [f"{'':24} {'skilled':^13}   {'random':^13}"]
    lines += [f"{name:24} {pair(row['skilled'])}   {pair(row['random'])}" for name, row in rows]
    if fitted := figures["fitted_writers"]:
        lines.append(f"The models were fitted on {fitted} of these writers; --unseen omits them.")
    return "\n".join(lines)
