# yaml-language-server: $schema=schemas/meta/config.schema.json
# Settings for the whole repository. Extraction rules live in schemas/, one file a site.

# Where shops can reach you. It is sent in the User-Agent.
# contact: pricing@example.com

fixtures:
  minimum: 30 # distinct archived pages that a changed spec should have
  below_minimum: warning # or error
