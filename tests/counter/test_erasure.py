import shutil
import subprocess
from datetime import date

import pytest

from sigdesk import Decision
from sigdesk.counter import log
from sigdesk.library import maintenance
from tests.counter.conftest import KEY

PAGE, SALT, IV, RESERVED = 4096, 16, 16, 80


def deciphered(path):
    """The whole file as one who has the key could read it, free pages and slack included."""
    data, chained = path.read_bytes(), b""
    for start in range(0, len(data), PAGE):
        page = data[start or SALT : start + PAGE]
        chained += page[-RESERVED:][:IV] + page[:-RESERVED]
    command = f"openssl enc -d -aes-256-cbc -nopad -K {KEY[2:-1]} -iv {'00' * IV}"
    return subprocess.run(command.split(), input=chained, capture_output=True, check=True).stdout


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl deciphers the pages")
def test_an_erased_customer_cannot_be_read_back_even_with_the_key(desk, customer, hand, boss):
    desk.library.add_signer("Customer B")
    outcome = desk.verify(customer, hand.clear[0])
    assert desk.refresh(outcome)
    boss.override(customer, Decision.ACCEPT, "Passport X123")
    traces = [b"Customer A", b"I agree.", b"X123", outcome.item.sha256.encode()]
    traces += [item.data[-330:-300] for item in (outcome.item, hand.items[0])]
    traces.append(desk.db.value("SELECT points FROM counter_outline")[:30])
    before = deciphered(desk.library.path)
    assert [trace for trace in traces if trace not in before] == []
    boss.erase(customer)
    after = deciphered(desk.library.path)
    assert [trace for trace in traces if trace in after] == []
    assert b"Customer B" in after


def test_the_chain_checks_and_the_log_keeps_only_that_something_happened(
    desk, customer, hand, boss
):
    desk.verify(customer, hand.wrong[0])
    boss.erase(customer)
    assert maintenance.check(desk.library) == []
    lines = log.of_day(desk.db, date.today())[1:]
    assert [line.event for line in lines] == ["consent", "signature", "erasure"]
    assert {(line.customer, line.decision, line.note) for line in lines} == {(log.ERASED, "", "")}
