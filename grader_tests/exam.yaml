# The other questions are proved over many draws, and need no known answers.
id:
  harmless:
    "'example' → 'other'": Any id answers this question.
# In the example, the shares of true and false positives are 0.0465 and 0.0475.
flagged:
  harmless:
    188 → 187: The same as rounding the share of false positives to 0.047.
    188 → 189: The same as rounding the share of false positives to 0.048.
    93 → 92: The same as rounding the shares to 0.046 and 0.048.
    93 → 94: The same as rounding both shares to 0.047.
