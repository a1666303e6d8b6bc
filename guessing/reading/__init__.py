"""Files and kernel history, to cells, to statements. Nothing here runs any code."""
