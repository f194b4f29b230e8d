# The library's reference. It is committed, and tests/scripts/reference.sh fails if it is stale.

.PHONY: docs
docs: $(ASTERISMC)
	@make/reference.sh $(ASTERISMC) docs/reference
