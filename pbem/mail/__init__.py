"""Playing by mail: fetching, reading and answering players' mail, and sending the reports."""
