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
      - {name: given_places, description: "The position, as a bit, of a person's first given name, or of the first word of any other name."}
      - name: family_places
        description: >
          The positions, as bits, of a person's family name: the words before a comma, or else the last word.
          For any other name, the positions of its rarest words.
      - {name: word, description: "The word, without case, accents or punctuation."}
      - {name: places, description: A bit mask of the positions in the name that this word covers.}
      - {name: is_joined, description: It is two neighbouring words written as one.}
      - {name: is_first, description: "True on one row of each name. Only that row has the remarks."}
      - name: rarity
        description: "14 if only one entry has a word that sounds like this, and one less each time the number of such entries doubles."
