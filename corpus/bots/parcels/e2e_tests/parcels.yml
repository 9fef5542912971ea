# Too few on purpose: no parcel is too heavy, and none is kept.
test_cases:
  - test_case: a parcel is sent
    steps:
      - user: Send a parcel of 2 kg to 1 Mill Lane
      - utter: utter_ask_confirmed
      - user: "yes"
      - utter: utter_sent
      - utter: utter_thanks

  - test_case: a parcel is tracked
    steps:
      - user: Where is my parcel P1234?
      - utter: utter_in_transit
