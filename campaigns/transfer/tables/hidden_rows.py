"""Finding the rows that a workbook hides, which calamine doesn't tell."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from defusedxml import ElementTree

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def hidden_rows_in_xlsx(contents: bytes, sheet_name: str) -> list[int]:
    """Return the numbers of a sheet's hidden rows. openpyxl tells them only if it loads every cell."""
    archive = ZipFile(BytesIO(contents))
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    link = next(each.get(RELATIONSHIP) for each in sheets if each.get("name") == sheet_name)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    hidden, number = [], 0
    for _, element in ElementTree.iterparse(archive.open(str(PurePosixPath("/xl", target))[1:])):
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            hidden += [number] if element.get("hidden") in ("1", "true") else []
            element.clear()
    return hidden


def hidden_rows_in_xls(contents: bytes, sheet_name: str) -> list[int]:
    import xlrd

    book = xlrd.open_workbook(file_contents=contents, formatting_info=True, on_demand=True)
    return [place + 1 for place, row in book.sheet_by_name(sheet_name).rowinfo_map.items() if row.hidden]
