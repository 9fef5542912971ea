# A parcel counter, as a Rasa CALM bot: it sends a parcel, and tracks one.
version: "3.1"

slots:
  address: {type: text}
  weight: {type: float}
  insured: {type: bool}
  confirmed: {type: bool}
  code:
    type: text
    validation:
      rejections:
        - if: not (slots.code matches "^P\d{4}$")
          utter: utter_bad_code

responses:
  utter_ask_address: [{text: "Where is it going?"}]
  utter_ask_weight: [{text: "How much does it weigh?"}]
  utter_ask_confirmed: [{text: "Shall I send it to {address}?"}]
  utter_ask_code: [{text: "What is its code?"}]
  utter_bad_code: [{text: A code is a P and four digits.}]
  utter_bad_weight: [{text: It must weigh something.}]
  utter_too_heavy: [{text: We take up to 30 kg.}]
  utter_sent: [{text: It is on its way.}]
  utter_kept: [{text: I will not send it.}]
  utter_in_transit: [{text: It arrives tomorrow.}]
  utter_thanks: [{text: Thank you for coming.}]
