from sigcycles.cli import main

main()
