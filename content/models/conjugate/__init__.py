"""The updates of one continuous parameter that have a closed form."""
