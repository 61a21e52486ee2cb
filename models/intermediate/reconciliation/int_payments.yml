models:
  - name: int_payments
    description: >
      One row per payment or refund in money and span of loads.
    columns:
      - {name: item_key, description: '{{ doc("reconciled_item_key") }}'}
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: booking_id, description: Zaui's ID of the booking.}
      - {name: booking_reference, description: The reference that the customer sees.}
      - {name: transaction_id, description: Zaui's ID of the transaction.}
      - {name: method_name, description: The payment method.}
      - {name: occurred_date, description: Local day of the payment.}
      - {name: occurred_at, description: When the transaction took place.}
      - {name: currency_code, description: '{{ doc("currency_code") }}'}
      - {name: amount, description: Money in is positive.}
      - {name: foreign_currency_code, description: The other currency of a converted payment.}
      - {name: foreign_amount, description: The payment in that currency.}
      - {name: weight, description: Always 1.}
      - {name: from_load, description: '{{ doc("from_load") }}'}
      - {name: to_load, description: '{{ doc("to_load") }}'}
      - {name: route, description: "How its money travels: `gateway`, `bank`, `daily` or `none`."}
      - {name: days_before, description: How many days earlier its line may be dated.}
      - {name: days_after, description: How many days later.}
