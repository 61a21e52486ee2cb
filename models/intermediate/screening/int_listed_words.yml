models:
  - name: int_listed_words
    description: >
      One row per word of each name that is listed now.
    columns:
      - {name: organization_id, description: '{{ doc("organization_id") }}'}
      - {name: list_name, description: The list.}
      - {name: listing_id, description: The entry's ID on that list.}
      - {name: listed_name, description: The entry's primary name.}
      - {name: listing_type, description: "What is listed, such as individual, entity or vessel."}
      - {name: programs, description: The sanctions that it falls under.}
      - {name: listing_remarks, description: "What the list says of it, such as a date of birth."}
      - {name: name_number, description: Numbers the names that are listed now. It changes with the lists.}
      - {name: matched_name, description: One of the entry's names or aliases.}
      - {name: name_type, description: "`primary`, `alias` or `weak alias`."}
      - {name: word_count, description: How many of the name's words are compared.}
      - {name: is_person, description: "The entry is not an entity, a vessel or an aircraft."}
      - {name: given_places, description: "The bit of a person's first given name, or else of the first word."}
      - name: family_places
        description: A person's words before a comma, or else the last. Of any other name, the rarest.
      - {name: word, description: "The word, without case, accents or punctuation."}
      - {name: places, description: A bit for each of the name's words that this one stands for.}
      - {name: is_joined, description: It is two neighbouring words written as one.}
      - {name: is_first, description: "True on one row of each name, which alone has the remarks."}
      - name: rarity
        description: "14 if one entry has such a word, and one less each time that their number doubles."
