from threadpoolctl import ThreadpoolController

import sigdesk
from sigdesk.synthesis import practice_signer


def test_scores_do_not_depend_on_the_callers_threads_and_leave_them_as_they_were():
    blas, scores = ThreadpoolController().select(user_api="blas"), set()
    for threads in (1, 2):
        hand = practice_signer(1)
        with blas.limit(limits=threads):
            signer = sigdesk.enroll([hand.trace(i) for i in range(5)])
            scores.add(tuple(signer.verify(hand.forged_trace(i)).score for i in range(5)))
            assert {library["num_threads"] for library in blas.info()} == {threads}
    assert len(scores) == 1
