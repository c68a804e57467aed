import csv
import io

from mao_yolo.reports.page import page
from mao_yolo.reports.table_files import Column, Table

TABLE = Table(
    "A & B", [Column("<b>x</b>", ["=1+1", "a|b_c\\"]), Column("=1+1", [-1.25, None], "+.1f", quoted=True)]
)


def test_csv_keeps_text_inert_and_numbers_numbers():
    rows = list(csv.reader(io.StringIO(TABLE.csv())))
    assert rows == [["<b>x</b>", "Paper's =1+1"], ["'=1+1", "-1.25"], ["a|b_c\\", ""]]


def test_markdown():
    assert TABLE.markdown().splitlines()[2:6] == [
        r"| \<b\>x\</b\> | Paper's =1+1 |",
        "|---|--:|",
        "| =1+1 | -1.2 |",
        r"| a\|b_c\\ |  |",
    ]


def test_latex():
    lines = TABLE.latex().splitlines()
    assert r"\textless{}b\textgreater{}x\textless{}/b\textgreater{} & Paper's =1+1 \\" in lines
    assert r"a\textbar{}b\_c\textbackslash{} &  \\" in lines
    assert r"\caption{A \& B.}" in lines


def test_html():
    text = page("<i>", ["<u>"], [TABLE], {"<s>": "<em>"})
    assert "&lt;b&gt;x&lt;/b&gt;" in text
    assert not any(tag in text for tag in ("<b>", "<i>", "<u>", "<s>", "<em>"))
