from fourcells.commands.cli import main

main(prog_name="fourcells")
