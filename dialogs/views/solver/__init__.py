"""The wording of /solve."""
