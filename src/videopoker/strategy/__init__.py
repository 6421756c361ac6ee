"""Names of holds, and the generation and evaluation of strategy cards.

A strategy card is an ordered list of *clauses*, such as "Low pair", grouped into rows.
The first clause that matches a deal decides the hold. In reading order:

- Description: ``shapes``, ``constraints``, ``clauses``, ``conditions`` and
  ``strategy_card``.
- Files: ``strategy_card_text`` and ``strategy_card_header`` write them, and
  ``strategy_file``, ``row_text``, ``row_parser`` and ``published_*`` parse them.
- Playing a strategy card on every deal: ``shape_table``, ``shape_filter``,
  ``matching``, ``position_rules``, ``stage`` and ``evaluation``. ``objective`` gives
  the values that a game's feature adds to the pays.
- Generating rows: ``candidates``, ``clause_groups``, ``search_problem``,
  ``decision_list``, ``local_search``, ``row_layout``, ``draft`` and ``generator``.
- Generating exceptions: ``override_rules`` for a file, ``printed_rules`` for print, and
  ``position_learning``.
"""
