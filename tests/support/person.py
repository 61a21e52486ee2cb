"""A customer whose personal details the tests can search for in any file."""

from support.imports import imported, write_csv
from support.packages import booking, csv_bytes, customer, item

DETAILS = {
    "firstName": "Wilhelmina",
    "lastName": "Quixotewright",
    "email": "wq.unmistakable@example.org",
    "phone": "+1-604-555-0187",
}


class Person:
    """Customer 007, whose details are easy to find in a file's bytes."""

    row = customer("007", countryCode="CA", **DETAILS)
    details = frozenset({*DETAILS.values(), "passport-XK4471902", "allergic-to-quinces"})

    def send(self, add, key="b1", *other_bookings, **fields):
        """A package with their booking, a new column and a new dataset, and a customer 7."""
        bookings = [booking(key), *other_bookings]
        package = add(bookings=bookings, booking_items=[item(key, customerId="007")])
        package.header["schemaVersion"] = "1.2.0"
        people = [self.row | {"passportId": "passport-XK4471902"} | fields, customer("7")]
        header = [*csv_bytes("customers", []).decode().strip().split(","), "passportId"]
        package.files["customers.csv"] = csv_bytes("customers", people, header), 2
        note = {"noteId": "n1", "customerId": "007", "note": "allergic-to-quinces", "feeAmount": 5}
        package.files["notes.csv"] = csv_bytes("notes", [note], list(note)), 1
        return package

    def onboard(self, product, key="old-1"):
        """Import them, and one other customer, from a file that bears their name."""
        rows = [
            {
                "customer_id": key,
                "name": "Wilhelmina Quixotewright",
                "ID card": "passport-XK4471902",
            },
            {"customer_id": f"not-{key}", "name": "Someone Else"},
        ]
        return imported(product, "customers", write_csv(product.folder / "Quixotewright.csv", rows))

    def traces(self, folder):
        contents = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
        return {text for text in self.details if any(text.encode() in data for data in contents)}
