"""A journey or an itinerary as something to read: on paper, as a web page or as Markdown."""
