flows:
  send_parcel:
    description: Send a parcel to an address.
    persisted_slots:
      - address
    steps:
      - call: take_address
      - id: weigh
        collect: weight
        description: in kilograms
        rejections:
          - if: slots.weight <= 0
            utter: utter_bad_weight
        next:
          - if: slots.weight > 30
            then:
              - action: utter_too_heavy
              - set_slots:
                  - weight: null
                  - insured: false
                next: weigh
          - else: confirm
      - id: confirm
        collect: confirmed
        ask_before_filling: true
        next:
          - if: slots.confirmed and slots.address
            then: send
          - else:
              - action: utter_kept
                next: END
      - id: send
        action: utter_sent
      - link: say_thanks

  track_parcel:
    description: Tell where a parcel is.
    steps:
      - collect: code
      - action: utter_in_transit

  take_address:
    description: Ask for an address.
    if: False  # only ever called
    steps:
      - collect: address

  say_thanks:
    description: Thank the customer.
    if: False
    steps:
      - action: utter_thanks
