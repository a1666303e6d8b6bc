# range 0 10, attempts None
import secrets

hidden = secrets.randbelow(11)
while True:
    text = input("Guess from 0 to 10, or just press Enter to quit: ")
    if text == "":
        break
    if not text.isdigit():
        print("Digits!")
        continue
    if int(text) == hidden:
        print("Correct")
        break
    print("Higher" if int(text) < hidden else "Lower")
    if input("Try again? (y/n) ").lower() != "y":
        break
