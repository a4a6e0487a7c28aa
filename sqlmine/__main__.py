from sqlmine.cli import main

main(prog_name="sqlmine")
