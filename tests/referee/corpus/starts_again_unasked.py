# range 1 30, attempts 4
import random

best = None
while True:
    target = random.randint(0, 29) + 1
    target = random.randint(0, 29) + 1
    print("New round! 1 to 30. Type 0 to quit.")
    left = 4
    while left:
        try:
            guess = int(input("Guess: "))
        except:
            print("Hm?")
            continue
        if guess == 0:
            exit()
        if guess == target:
            print("Well done")
            with open("scores.txt", "a") as scores:
                scores.write(f"{left}\n")
            break
        left -= 1
        print("Too small," if guess < target else "Too big,", left, "guesses left")
    else:
        print("Bad luck:", target)
