# Generated from loader/landing/datasets.toml by `make generate`.
sources:
- name: databridge
  schema: raw
  description: Every row of every committed package, as the text that was sent.
  loader: loader pull
  config:
    loaded_at_query: select min(cursor_at) from ops.cursors
    freshness:
      warn_after: {count: 36, period: hour}
      error_after: {count: 3, period: day}
  tables:
  - name: organization
    description: '`organization.csv`. The Zaui organization that made the export.'
    data_tests:
    - matches_package_log: {name: raw_organization_matches_package_log}
    columns:
    - {name: organizationId, description: Zaui's ID of the organization. Every other ID is unique only within it.}
    - {name: organizationName, description: Trading name.}
    - {name: addressLine1, description: Street address of the business.}
    - {name: city, description: City of the business.}
    - {name: region, description: 'Province, state or region of the business.'}
    - {name: postalCode, description: Postal code of the business.}
    - {name: countryCode, description: Country of the business.}
    - {name: timeZone, description: IANA time zone. It decides every local date in the marts.}
    - {name: currencyCode, description: The organization's home currency.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: bookings
    description: '`bookings.csv`. Booking headers. Their amounts are the truth, even where the items do not add up to them.'
    data_tests:
    - matches_package_log: {name: raw_bookings_matches_package_log}
    columns:
    - {name: bookingId, description: Zaui's ID of the booking.}
    - {name: bookingReference, description: The reference that the customer sees.}
    - {name: bookingStatus, description: Status in Zaui's own words. The `statuses` seed gives it meaning.}
    - {name: bookedAt, description: When the booking was made.}
    - {name: cancelledAt, description: 'When the booking was cancelled, if it was.'}
    - {name: currencyCode, description: Currency of the booking's amounts.}
    - {name: subtotalAmount, description: Value before tax.}
    - {name: taxAmount, description: Tax on the whole booking.}
    - {name: totalAmount, description: Value with tax.}
    - {name: balanceDueAmount, description: What is still to be paid. Negative when the customer is owed money.}
    - {name: lastDateModifiedAt, description: 'When Zaui last changed the booking. Package order, not this, picks the current
        version.'}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: customers
    description: '`customers.csv`. Customer profiles, reached through booking items. A redacted export leaves the personal
      details empty.'
    data_tests:
    - matches_package_log: {name: raw_customers_matches_package_log}
    columns:
    - {name: customerId, description: Zaui's ID of the customer. Leading zeros are part of it.}
    - {name: status, description: Status of the profile.}
    - name: firstName
      description: Given name.
      config:
        tags: [personal]
    - name: lastName
      description: Family name.
      config:
        tags: [personal]
    - name: email
      description: Email address.
      config:
        tags: [personal]
    - name: phone
      description: Phone number.
      config:
        tags: [personal]
    - name: addressLine1
      description: First line of the street address.
      config:
        tags: [personal]
    - name: addressLine2
      description: Second line of the street address.
      config:
        tags: [personal]
    - name: city
      description: City of residence.
      config:
        tags: [personal]
    - name: region
      description: Province, state or region of residence.
      config:
        tags: [personal]
    - name: postalCode
      description: Postal code of residence.
      config:
        tags: [personal]
    - {name: countryCode, description: Country of residence.}
    - {name: sourceCreatedAt, description: When the profile was created in Zaui.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: booking_items
    description: '`booking_items.csv`. Sold lines, their options and their guest-detail rows. A cancelled item stays; a removed
      item is absent.'
    data_tests:
    - matches_package_log: {name: raw_booking_items_matches_package_log}
    columns:
    - {name: lineItemId, description: 'Zaui''s ID of the line. Null on legacy items, and it can repeat.'}
    - {name: parentLineItemId, description: The line that this option belongs to.}
    - {name: bookingId, description: The booking that holds the line.}
    - {name: customerId, description: The customer on this row.}
    - {name: customerSequence, description: 1 for the purchaser or lead customer; 2 and above for further guests.}
    - {name: packageId, description: 'The Zaui product package that the line was sold in. Not an export package, and not a
        unique sale.'}
    - {name: offeringId, description: 'What was sold, as `type:id`.'}
    - {name: commissionedAgentId, description: The agent who earns commission. Only employees are found in `agents`.}
    - {name: channelId, description: The channel that made the sale.}
    - {name: portalId, description: 'The Zaui portal that made the sale, if any.'}
    - {name: portalName, description: Name of that portal.}
    - {name: internetBooked, description: Whether the sale came through the internet booking flow.}
    - {name: priceCodeId, description: The price code that the line was sold at.}
    - {name: itemStatus, description: 'Status of the line, such as `cancelled`.'}
    - {name: quantity, description: Units sold.}
    - {name: seniors, description: Senior places sold.}
    - {name: adults, description: Adult places sold.}
    - {name: students, description: Student places sold.}
    - {name: children, description: Child places sold.}
    - {name: infants, description: Infant places sold.}
    - {name: travelDate, description: Local day of travel.}
    - {name: travelTime, description: Local wall-clock time of departure.}
    - {name: serviceStartAt, description: When the service starts.}
    - {name: currencyCode, description: Currency of the line's amounts.}
    - {name: subtotalAmount, description: Value of the line before tax.}
    - {name: taxAmount, description: Tax on the line.}
    - {name: cancelledAt, description: 'When the line was cancelled, if it was.'}
    - {name: sourceCreatedAt, description: When the line was created in Zaui.}
    - {name: lastDateModifiedAt, description: When Zaui last changed the line.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: taxes
    description: '`taxes.csv`. A booking''s tax rows. They have no ID, and identical rows all count.'
    data_tests:
    - matches_package_log: {name: raw_taxes_matches_package_log}
    columns:
    - {name: bookingId, description: The booking that is taxed.}
    - {name: taxName, description: Name of the tax. It can repeat within a booking.}
    - {name: amount, description: 'Tax charged, in the booking''s currency.'}
    - {name: lastDateModifiedAt, description: When Zaui last changed the row.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: booking_transactions
    description: '`booking_transactions.csv`. Payments, refunds and other settlements of a booking.'
    data_tests:
    - matches_package_log: {name: raw_booking_transactions_matches_package_log}
    columns:
    - {name: transactionId, description: Zaui's ID of the transaction.}
    - {name: bookingId, description: The booking that is settled.}
    - {name: lineItemId, description: 'The booking item that it is for, if it is for one.'}
    - {name: resellerAgentId, description: The reseller involved. Resellers are not found in `agents`.}
    - {name: resellerBookingReference, description: The reseller's own reference for the booking.}
    - {name: resellerRateName, description: Name of the reseller's rate.}
    - {name: resellerRate, description: The reseller's rate.}
    - {name: resellerRateAmount, description: What the reseller's rate comes to.}
    - {name: transactionMethodName, description: 'Method, as the operator named it. Not every method is cash.'}
    - {name: ledgerEntry, description: 'Debit or credit. This, not the sign of the amount, gives the direction.'}
    - {name: transactionStatus, description: Status in Zaui's own words.}
    - {name: amount, description: 'Amount, in `currency_code`.'}
    - {name: currencyCode, description: Currency of the amount.}
    - {name: processedAmount, description: 'The amount times the exchange rate, where it was converted.'}
    - {name: processedCurrencyCode, description: Currency that it was processed in.}
    - {name: exchangeRate, description: Units of the processed currency for one unit of `currency_code`.}
    - {name: occurredAt, description: When the transaction took place.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: offerings
    description: '`offerings.csv`. What the operator sells: activities, options, merchandise, packages, passes and gift certificates.'
    data_tests:
    - matches_package_log: {name: raw_offerings_matches_package_log}
    columns:
    - {name: offeringId, description: 'The offering, as `type:id`, such as `activity:501`.'}
    - {name: offeringType, description: 'Kind of offering, as in the prefix of its ID.'}
    - {name: sellableFamily, description: Zaui's broader family for the offering.}
    - {name: activitySubtype, description: 'Kind of activity, for activities.'}
    - {name: offeringName, description: Name of the offering.}
    - {name: status, description: Status of the offering.}
    - {name: bookableFrom, description: First day that it can be booked.}
    - {name: bookableTo, description: Last day that it can be booked.}
    - {name: sourceCreatedAt, description: When the offering was created in Zaui.}
    - {name: sourceModifiedAt, description: When Zaui last changed the offering.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: price_codes
    description: '`price_codes.csv`. Labels for the prices that lines were sold at. They do not reproduce Zaui''s pricing.'
    data_tests:
    - matches_package_log: {name: raw_price_codes_matches_package_log}
    columns:
    - {name: priceCodeId, description: Zaui's ID of the price code.}
    - {name: priceCodeName, description: Name of the price code.}
    - {name: sourceCreatedAt, description: When the price code was created in Zaui.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: channels
    description: '`channels.csv`. The channels that bookings come through.'
    data_tests:
    - matches_package_log: {name: raw_channels_matches_package_log}
    columns:
    - {name: channelId, description: Zaui's ID of the channel.}
    - {name: channelName, description: Name of the channel.}
    - {name: channelType, description: Kind of channel.}
    - {name: sourceCreatedAt, description: When the channel was created in Zaui.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
  - name: agents
    description: '`agents.csv`. Employee agents. Zaui does not export commissioned sellers or resellers here.'
    data_tests:
    - matches_package_log: {name: raw_agents_matches_package_log}
    columns:
    - {name: agentId, description: Zaui's ID of the agent.}
    - {name: agentType, description: Kind of agent.}
    - name: agentName
      description: Name of the agent.
      config:
        tags: [personal]
    - {name: status, description: Status of the agent.}
    - {name: sourceCreatedAt, description: When the agent was created in Zaui.}
    - {name: _load_id, description: '{{ doc("load_id") }}'}
    - {name: _row, description: '{{ doc("file_row") }}'}
