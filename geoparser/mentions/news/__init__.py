"""The default profile: fitted cues, grouped under headings that a reader can follow."""
