"""Which season and competition each match belongs to, where its sheet does not say."""
