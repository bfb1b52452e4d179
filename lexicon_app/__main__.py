from lexicon_app.commands.cli import main

main()
