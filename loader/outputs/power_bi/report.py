"""The report's files, in the PBIR format: a page on sales and one on the books, to start from."""

from dataclasses import dataclass
from typing import Any

from loader.outputs.power_bi.model import CURRENCIES, CURRENCY_CODE, SemanticModel

Json = dict[str, Any]


@dataclass(frozen=True)
class Visual:
    kind: str
    title: str
    # Left, top, width and height.
    box: tuple[int, int, int, int]
    # The fields of each role in the visual. A field is a measure's name, or `table.column`.
    fields: dict[str, list[str]]


_SLICERS = {
    "Currency": f"{CURRENCIES}.{CURRENCY_CODE}",
    "Organization": "dim_organizations.organization_name",
    "Fiscal year": "dim_dates.fiscal_year",
    "Channel": "dim_channels.channel_name",
}
_MONTH = "dim_dates.month_start_date"


def _page(
    slicers: int, cards: list[str], charts: list[tuple[str, str, str, list[str]]]
) -> list[Visual]:
    """A row of slicers, a row of cards, and four charts."""
    return [
        *(
            Visual("slicer", title, (16 + 316 * n, 12, 300, 76), {"Values": [column]})
            for n, (title, column) in enumerate(list(_SLICERS.items())[:slicers])
        ),
        *(
            Visual("card", measure, (16 + 210 * n, 96, 198, 104), {"Values": [measure]})
            for n, measure in enumerate(cards)
        ),
        *(
            Visual(
                kind,
                title,
                (16 + 632 * (n % 2), 208 + 254 * (n // 2), 616, 246),
                {"Category": [column], "Y": measures},
            )
            for n, (kind, title, column, measures) in enumerate(charts)
        ),
    ]


PAGES = {
    "overview": _page(
        4,
        ["Net sales", "Bookings", "Guests", "Average booking", "Cancellation rate", "Balance due"],
        [
            (
                "lineChart",
                "Net sales by month of booking and of travel",
                _MONTH,
                ["Net sales", "Net sales by travel date"],
            ),
            (
                "clusteredBarChart",
                "Net sales by channel",
                "dim_channels.channel_name",
                ["Net sales"],
            ),
            (
                "clusteredBarChart",
                "Net sales by offering",
                "dim_offerings.offering_name",
                ["Net sales"],
            ),
            (
                "clusteredColumnChart",
                "Guests by weekday of travel",
                "dim_dates.weekday_name",
                ["Guests by travel date"],
            ),
        ],
    ),
    "finance": _page(
        3,
        ["Revenue", "Deferred revenue", "Receivables", "On the books"],
        [
            ("clusteredColumnChart", "Revenue by month", _MONTH, ["Revenue"]),
            ("lineChart", "Deferred revenue at month end", _MONTH, ["Deferred revenue"]),
            (
                "clusteredColumnChart",
                "Receivables by age",
                "receivables_ageing.age_band",
                ["Receivables"],
            ),
            (
                "clusteredColumnChart",
                "On the books by month of travel",
                _MONTH,
                ["On the books", "On the books last year"],
            ),
        ],
    ),
}


def document(schema: str, **content: object) -> Json:
    address = f"https://developer.microsoft.com/json-schemas/fabric/{schema}/schema.json"
    return {"$schema": address, **content}


def files(model: SemanticModel, model_folder: str) -> dict[str, Json]:
    """Each file by its path in the report. A visual is left out if the model lacks its fields."""
    fields, part = _fields(model), "item/report/definition"
    documents = {
        "definition.pbir": document(
            "item/report/definitionProperties/2.0.0",
            version="4.0",
            datasetReference={"byPath": {"path": f"../{model_folder}"}},
        ),
        "definition/version.json": document(f"{part}/versionMetadata/1.0.0", version="2.0.0"),
        "definition/report.json": document(f"{part}/report/3.0.0", themeCollection={}),
        "definition/pages/pages.json": document(
            f"{part}/pagesMetadata/1.0.0", pageOrder=list(PAGES), activePageName="overview"
        ),
    }
    for page, visuals in PAGES.items():
        documents[f"definition/pages/{page}/page.json"] = document(
            f"{part}/page/2.0.0",
            name=page,
            displayName=page.capitalize(),
            displayOption="FitToPage",
            width=1280,
            height=720,
        )
        for order, visual in enumerate(visuals):
            if all(name in fields for names in visual.fields.values() for name in names):
                name = visual.title.lower().replace(" ", "_")
                documents[f"definition/pages/{page}/visuals/{name}/visual.json"] = document(
                    f"{part}/visualContainer/2.3.0",
                    name=name,
                    position=dict(zip(("x", "y", "width", "height"), visual.box, strict=True))
                    | {"z": order, "tabOrder": order},
                    visual=_visual(visual, fields),
                )
    return documents


def _fields(model: SemanticModel) -> dict[str, Json]:
    def projection(kind: str, table: str, name: str) -> Json:
        field = {kind: {"Expression": {"SourceRef": {"Entity": table}}, "Property": name}}
        return {"field": field, "queryRef": f"{table}.{name}", "nativeQueryRef": name}

    fields: dict[str, Json] = {}
    for name, table in model.tables.items():
        fields |= {f"{name}.{c}": projection("Column", name, c) for c in table.columns}
        fields |= {m.name: projection("Measure", name, m.name) for m in table.hints.measures}
    return fields


def _visual(visual: Visual, fields: dict[str, Json]) -> Json:
    roles = {role: [fields[name] for name in names] for role, names in visual.fields.items()}
    query: Json = {"queryState": {role: {"projections": used} for role, used in roles.items()}}
    content: Json = {"visualType": visual.kind, "query": query}
    if visual.kind == "slicer":
        content["objects"] = {
            "data": _properties(mode="'Dropdown'"),
            "header": _properties(text=f"'{visual.title}'"),
        }
        if visual.title == "Currency":
            content["objects"]["selection"] = _properties(strictSingleSelect="true")
    elif visual.kind != "card":
        is_ranking = visual.kind == "clusteredBarChart"
        role, direction = ("Y", "Descending") if is_ranking else ("Category", "Ascending")
        sort = {"field": roles[role][0]["field"], "direction": direction}
        query["sortDefinition"] = {"sort": [sort]}
        title = _properties(show="true", text=f"'{visual.title}'")
        content["visualContainerObjects"] = {"title": title}
    return content


def _properties(**literals: str) -> list[Json]:
    values = {name: {"expr": {"Literal": {"Value": value}}} for name, value in literals.items()}
    return [{"properties": values}]
