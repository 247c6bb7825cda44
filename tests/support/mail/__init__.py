"""Mail for the tests: real servers, a postroom with no server, and mails as programs write them."""
