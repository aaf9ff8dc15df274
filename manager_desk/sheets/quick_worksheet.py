"""A worksheet that writes numbers sooner."""

from typing import Any

from xlsxwriter.worksheet import Worksheet


class QuickWorksheet(Worksheet):
    """XlsxWriter tries to escape each number's address and style, which raises and catches an error a cell.

    The file is the same without this class, so nothing breaks if a release stops calling the method.
    """

    def _xml_number_element(self, number: float, attributes: Any = ()) -> None:
        tag = "<c"
        for key, value in attributes:
            tag += f' {key}="{value}"'
        self.fh.write(f"{tag}><v>{number:.16G}</v></c>")
