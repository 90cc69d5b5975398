"""Articles on their way in and out: the queue, the feeds and the deleted."""
