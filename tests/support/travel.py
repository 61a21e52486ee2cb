"""Small travel documents, in each supplier's shape."""

NDC_17 = "http://www.iata.org/IATA/EDIST/2017.2"
FLIGHT = {"origin_code": "LGW", "destination_code": "AMS", "departure_date": "2026-09-01"}
RETURN = {"origin_code": "AMS", "destination_code": "LGW", "departure_date": "2026-09-08"}


def lcc(ref, at, *segments, **fields):
    return {"supplier_ref": ref, "snapshot_at": at, "segments": segments} | fields


def flight_17(key, day, booked="Y"):
    return f"""<FlightSegment SegmentKey="{key}">
      <Departure><AirportCode>LGW</AirportCode><Date>{day}</Date><Time>07:10</Time></Departure>
      <Arrival><AirportCode>AMS</AirportCode><Date>{day}</Date><Time>09:25</Time></Arrival>
      <MarketingCarrier><AirlineID>BA</AirlineID><FlightNumber>0012</FlightNumber></MarketingCarrier>
      <ClassOfService><Code>{booked}</Code></ClassOfService></FlightSegment>"""


def offer_17(total, each, metadata=""):
    return f"""<OfferPriceRS xmlns="{NDC_17}" TimeStamp="2026-08-01T10:00:00+02:00">
    <PricedOffer OfferID="OF4111111111111111" Owner="BA">
      <TimeLimits><OfferExpiration DateTime="2026-08-01T09:00:00Z"/></TimeLimits>
      <OfferItem OfferItemID="I1">
        <TotalPriceDetail><TotalAmount><SimpleCurrencyPrice Code="EUR">{total}</SimpleCurrencyPrice>
        </TotalAmount></TotalPriceDetail>
        <FareDetail><PassengerRefs>P1 P2</PassengerRefs><Price><TotalAmount>
          <SimpleCurrencyPrice Code="EUR">{each}</SimpleCurrencyPrice>
        </TotalAmount></Price></FareDetail>
      </OfferItem></PricedOffer>
    <DataLists><FlightSegmentList>{flight_17("S1", "2026-09-01")}</FlightSegmentList></DataLists>
    {metadata}</OfferPriceRS>"""


NOTICE_17 = f"""<OrderChangeNotif xmlns="{NDC_17}" TimeStamp="2020-08-05T00:00:00Z">
  <Query><Order OrderID="MOVED"/><Amendments>
    <Amendment><ActionType>Cancel</ActionType><Remarks refs="OLD"/></Amendment>
  </Amendments></Query>
  <DataLists><FlightSegmentList>
    {flight_17("NEW", "2026-09-01", "J")}{flight_17("OLD", "2026-09-01")}
  </FlightSegmentList></DataLists></OrderChangeNotif>"""

ORDER_21 = """<m:IATA_OrderViewRS xmlns:m="http://www.iata.org/IATA/2015/EASD/00/Message"
  xmlns="http://www.iata.org/IATA/2015/EASD/00/CommonTypes"><m:Response><DataLists>
  <DatedMarketingSegmentList><DatedMarketingSegment>
    <Arrival><AircraftScheduledDateTime>2026-09-02T01:05:00</AircraftScheduledDateTime>
      <IATA_LocationCode>AUH</IATA_LocationCode></Arrival>
    <CarrierDesigCode>EY</CarrierDesigCode><DatedMarketingSegmentId>M1</DatedMarketingSegmentId>
    <Dep><AircraftScheduledDateTime>2026-09-01T16:00:00+02:00</AircraftScheduledDateTime>
      <IATA_LocationCode>CDG</IATA_LocationCode></Dep>
    <MarketingCarrierFlightNumberText>32</MarketingCarrierFlightNumberText>
  </DatedMarketingSegment></DatedMarketingSegmentList>
  <PaxList><Pax><Birthdate>1980-02-03</Birthdate><PaxID>P1</PaxID><PTC>ADT</PTC>
    <Individual><GivenName>JANE</GivenName><Surname>DOE</Surname></Individual></Pax></PaxList>
  <PaxSegmentList><PaxSegment><DatedMarketingSegmentRefId>M1</DatedMarketingSegmentRefId>
    <PaxSegmentID>S1</PaxSegmentID></PaxSegment></PaxSegmentList></DataLists>
  <Order><OrderID>O21</OrderID><OwnerCode>EY</OwnerCode><OrderItem><OrderItemID>I1</OrderItemID>
    <Price><TotalAmount CurCode="EUR">881.100000</TotalAmount></Price>
    <Service><OrderServiceAssociation><PaxSegmentRefID>S1</PaxSegmentRefID></OrderServiceAssociation>
      <PaxRefID>P1</PaxRefID><StatusCode>K</StatusCode></Service></OrderItem></Order>
  <TicketDocInfo><PaxRefID>P1</PaxRefID><Ticket><TicketNumber>607-2400000001</TicketNumber></Ticket>
  </TicketDocInfo></m:Response>
  <PaymentCard><CardNumber>4111111111111111</CardNumber><SeriesCode>737</SeriesCode></PaymentCard>
</m:IATA_OrderViewRS>"""

AMADEUS_PNR = """<PNR_Reply xmlns="http://xml.amadeus.com/PNRACC_21_1_1A">
  <pnrHeader><reservationInfo><reservation><controlNumber>AMA123</controlNumber>
    <date>10826</date><time>905</time></reservation></reservationInfo></pnrHeader>
  <travellerInfo><passengerData><travellerInformation><traveller><surname>DOE</surname></traveller>
    <passenger><firstName>JANE</firstName></passenger>
    <passenger><firstName>TOT</firstName><type>INF</type></passenger>
  </travellerInformation></passengerData></travellerInfo>
  <originDestinationDetails><itineraryInfo>
    <elementManagementItinerary><segmentName>AIR</segmentName></elementManagementItinerary>
    <travelProduct><product><depDate>010926</depDate><depTime>0710</depTime></product>
      <boardpointDetail><cityCode>CDG</cityCode></boardpointDetail>
      <offpointDetail><cityCode>NCE</cityCode></offpointDetail>
      <companyDetail><identification>AF</identification></companyDetail></travelProduct>
    <relatedProduct><status>HK</status></relatedProduct></itineraryInfo></originDestinationDetails>
  <dataElementsMaster><dataElementsIndiv>
    <elementManagementData><segmentName>FA</segmentName></elementManagementData><otherDataFreetext>
    <longFreetext>INF 057-2400000001/EVAF/EUR12.50/01AUG26/PAR1A0980/12345678</longFreetext>
  </otherDataFreetext></dataElementsIndiv></dataElementsMaster>
  <tstData><fareData>
    <monetaryInfo><qualifier>F</qualifier><amount>11</amount><currencyCode>USD</currencyCode></monetaryInfo>
    <monetaryInfo><qualifier>E</qualifier><amount>10</amount><currencyCode>EUR</currencyCode></monetaryInfo>
    <monetaryInfo><qualifier>T</qualifier><amount>12.50</amount><currencyCode>EUR</currencyCode></monetaryInfo>
  </fareData></tstData></PNR_Reply>"""

TRAVELPORT_TICKET = """<AirRetrieveDocumentRsp xmlns="http://www.travelport.com/schema/air_v52_0">
  <ETR TotalPrice="EUR130.00" BasePrice="USD110" EquivalentBasePrice="EUR100.00" Taxes="EUR30.00">
    <Ticket TicketNumber="1252400000002" TicketStatus="N">
      <Coupon CouponNumber="1" Origin="LGW" Destination="AMS" Status="F"
        DepartureTime="2026-09-01T07:10:00.000+01:00"/></Ticket>
    <Ticket TicketNumber="1252400000003" TicketStatus="N"/></ETR></AirRetrieveDocumentRsp>"""

TRAVELPORT_RECORD = """<Rsp xmlns="http://www.travelport.com/schema/universal_v52_0">
  <UniversalRecord LocatorCode="UR0001">
    <BookingTraveler Key="p"><BookingTravelerName First="JANE" Last="DOE"/></BookingTraveler>
    <ProviderReservationInfo Key="r" LocatorCode="GAL123"
      ModifiedDate="2026-08-01T10:00:00.000+00:00"/>
    <AirReservation><DocumentInfo>
      <TicketInfo Number="0742400000001" Status="N" BookingTravelerRef="p" AirPricingInfoRef="f"/>
      <TicketInfo Number="0742400000002" Status="N" BookingTravelerRef="p" AirPricingInfoRef="f"/>
    </DocumentInfo>
    <AirPricingInfo Key="f" TotalPrice="JPY9000" BasePrice="JPY8000" Taxes="JPY1000">
      <PassengerType Code="ADT" BookingTravelerRef="p"/></AirPricingInfo>
  </AirReservation></UniversalRecord></Rsp>"""
