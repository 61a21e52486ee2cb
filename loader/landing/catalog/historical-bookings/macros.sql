create or replace temp macro is_zaui_booking(id) as
id in (select sent.bookingId from zaui_bookings as sent);
