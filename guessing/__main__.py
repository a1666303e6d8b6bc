from guessing.cli import main

main(prog_name="guessing")
