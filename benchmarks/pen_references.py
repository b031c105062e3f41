"""What one wrong file among five pen references lets through.

Usage: pen_references.py CORPORA   uses the SVC writers that no model was fitted on.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

import sigdesk
from sigdesk.evaluation.corpus import open_corpus, split


def main(corpora: Path) -> None:
    writers = split([open_corpus(corpora / "pen" / "svc-task1")]).test
    writers += open_corpus(corpora / "pen" / "svc-sample")
    accepted: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for index, writer in enumerate(writers):
        genuine, forged, stranger = (
            [sigdesk.read(path) for path in paths]
            for paths in (writer.genuine, writer.forgeries, writers[index - 1].genuine[:4])
        )
        fifths = {"the signer's": genuine[4], "a stranger's": stranger[0], "a forgery": forged[0]}
        asked = {"genuine": genuine[5::2], "forged": forged[1:], "stranger's": stranger[1:]}
        for whose, fifth in fifths.items():
            signer = sigdesk.enroll([*genuine[:4], fifth])
            for kind, traces in asked.items():
                accepted[whose, kind] += [signer.verify(t).decision == "accept" for t in traces]
    for (whose, kind), found in accepted.items():
        print(f"fifth reference {whose:13} {mean(found):6.1%} of {len(found)} {kind} accepted")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
